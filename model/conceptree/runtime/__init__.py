"""How a pretrained model is run: converted, put on a device, and kept in a worker process."""
