"""What will change in the cluster, and the ignore rules that hide exactly that."""
