"""Small expressions and built-ins on edge values, against the host."""
