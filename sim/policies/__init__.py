"""Makes policies callable by the engine, and holds those that every game can have."""
