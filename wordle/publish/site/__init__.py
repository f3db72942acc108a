"""A results folder as a static site: pages that open from disk, with no network and no script to load."""
