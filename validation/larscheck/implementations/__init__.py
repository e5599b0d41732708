"""What can be graded, behind one interface: a Python function, any executable, R and other libraries."""
