"""What a right answer is, and what of it is unique. The checks share no algorithm code with larsref.

Each method has a file that exports one Definition, and registry.py lists them. paths.py and components.py hold
what the two families of methods have in common. The other files hold shared checks and measures.
"""
