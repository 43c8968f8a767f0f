"""What the GM's page, a phone and the TV show: a model for each part, which templates/parts/ lays out."""
