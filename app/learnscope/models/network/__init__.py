"""Neural networks. Start reading at `backpropagation`, then `convolution`."""
