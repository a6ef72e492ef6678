"""Linux's checker of command streams, as a program of the host."""
