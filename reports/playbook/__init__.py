"""The card of a playbook."""
