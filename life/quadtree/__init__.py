"""The interned quadtree under every pattern."""
