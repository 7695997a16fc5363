"""The engines that run as WebAssembly. Their inner loops are in `life.engines.kernels`."""
