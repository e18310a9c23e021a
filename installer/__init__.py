"""Starting Weighup from a checkout, and building its installers. See docs/installing.md."""
