"""What every request goes through, and what routes share: who asks, their language, forms, files and links."""
