"""Powers, natural and supernatural."""
