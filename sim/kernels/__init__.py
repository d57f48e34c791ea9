"""What rules and policies are written with: flat records, kernels and chance."""
