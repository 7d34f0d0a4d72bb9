"""`brain hook`. It runs before every prompt, so it imports only the standard library, rules and context."""
