"""From foreign keys to references, children, links and trees."""
