"""What lies under the equations: arithmetic, factorisations and the allowances for rounding."""
