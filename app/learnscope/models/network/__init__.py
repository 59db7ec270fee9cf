"""Dense neural networks. Start reading at `passes`."""
