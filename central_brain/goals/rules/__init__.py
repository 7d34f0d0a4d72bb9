"""The gates, and the other pure rules of goals."""
