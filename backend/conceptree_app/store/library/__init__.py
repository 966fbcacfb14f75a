"""An owner's analyses: listing them, their cards, and exporting them."""
