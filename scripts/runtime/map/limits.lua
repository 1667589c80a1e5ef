-- How large a map may be. Each is checked before the memory is taken.
return {
  file_bytes = 256 * 1024 * 1024,
  cells = 50000000, -- in all layers together
  column = 1000000, -- and row, either side of 0
  tile_size = 16384,
  pixels = 1e12, -- any position or size
  objects = 200000,
  solids = 500000,
  maps = 10000, -- in a world file
}
