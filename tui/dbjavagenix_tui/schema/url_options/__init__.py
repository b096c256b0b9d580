"""What the parameters in each engine's URLs mean for its Python driver."""
