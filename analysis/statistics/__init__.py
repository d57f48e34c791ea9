"""Statistics as small pure functions. Import the module that you need; docs/methods.md explains each."""
