"""What a build writes down about itself."""
