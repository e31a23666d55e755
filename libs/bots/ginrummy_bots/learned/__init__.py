"""What `hard`, its training and the review share: many positions judged at once, in numpy."""
