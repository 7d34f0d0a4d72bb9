"""Goals: their contract, their life cycle and what is read from them."""
