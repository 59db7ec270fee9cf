"""Networks for images: the same passes and loop, in float32, with convolutions."""
