@tool
extends RefCounted
## A path that the game found, with what the line needs to know of the level, and the ways to make one.

const Path := preload("path.gd")
const PathOptions := preload("core/path_options.gd")
const ShapeSettings := preload("core/shape_settings.gd")
const Shaper := preload("core/shaper.gd")
const Terrain := preload("core/terrain.gd")

## From a 3D node's space to a 2D node's, where z is the height.
const FLAT_FROM_UPRIGHT := Transform3D(Vector3.RIGHT, Vector3.BACK, Vector3.UP, Vector3.ZERO)
const AROUND: Array[Vector2i] = [Vector2i.ZERO, Vector2i.LEFT, Vector2i.RIGHT, Vector2i.UP, Vector2i.DOWN]

var cells: Array[Vector2i] = []
## In the node's own space. They count if there are no cells.
var points := PackedVector3Array()
var terrain := Terrain.new()
var options := PathOptions.new()
## A Transform3D from x, height and y in tiles to the node's own space; or null, for that of the settings.
var placement: Variant = null


static func through_cells(path_cells: Array, is_wall: Callable, cost: Callable, height: Callable) -> Path:
	var path := Path.new()
	path.cells.assign(path_cells)
	path.terrain = Terrain.new(is_wall, cost, height)
	return path


static func through_points(path_points: PackedVector3Array, is_wall: Callable, cost: Callable, height: Callable) -> Path:
	var path := through_cells([], is_wall, cost, height)
	path.points = path_points
	return path


## Walls, costs and positions are the grid's. Outside its region is wall.
static func on_astar_grid(grid: AStarGrid2D, path_cells: Array, height: Callable) -> Path:
	var is_wall := func(cell: Vector2i) -> bool: return not grid.is_in_boundsv(cell) or grid.is_point_solid(cell)
	var cost := func(cell: Vector2i) -> float:
		return maxf(grid.get_point_weight_scale(cell), 1e-3) if grid.is_in_boundsv(cell) else 1.0
	var path := through_cells(path_cells, is_wall, cost if _meets_weights(grid, path_cells) else Callable(), height)
	# The grid itself may not hold the cells that show its axes.
	var corner := AStarGrid2D.new()
	corner.region = Rect2i(0, 0, 2, 2)
	corner.cell_size = grid.cell_size
	corner.cell_shape = grid.cell_shape
	corner.offset = grid.offset
	corner.update()
	var origin := corner.get_point_position(Vector2i.ZERO)
	var across := corner.get_point_position(Vector2i.RIGHT) - origin
	path.placement = _with_height(Transform2D(across, corner.get_point_position(Vector2i.DOWN) - origin, origin))
	return path


## [param local_from_layer] takes the layer's pixels to the node's. The callbacks take the layer's own coordinates.
static func on_tiles(
	layer: TileMapLayer,
	local_from_layer: Transform2D,
	tiles: Array,
	is_wall: Callable,
	cost: Callable,
) -> Path:
	var shape := -1 if layer.tile_set == null else layer.tile_set.tile_shape
	if shape != TileSet.TILE_SHAPE_SQUARE and shape != TileSet.TILE_SHAPE_ISOMETRIC:
		push_error("A guide line needs a tile set of square or isometric tiles. For others, use set_points().")
		return Path.new()
	# Godot numbers isometric tiles in many ways. All are the same square grid, seen at an angle.
	var size := Vector2(layer.tile_set.tile_size)
	var layer_from_grid := Transform2D(size * Vector2.RIGHT, size * Vector2.DOWN, layer.map_to_local(Vector2i.ZERO))
	if shape == TileSet.TILE_SHAPE_ISOMETRIC:
		layer_from_grid.x = size / 2.0
		layer_from_grid.y = size / Vector2(-2.0, 2.0)
	var grid_from_layer := layer_from_grid.affine_inverse()
	var on_grid := func(tile: Vector2i) -> Vector2i: return Vector2i((grid_from_layer * layer.map_to_local(tile)).round())
	var asking := func(ask: Callable) -> Callable:
		if shape == TileSet.TILE_SHAPE_SQUARE or not ask.is_valid():
			return ask
		return func(cell: Vector2i) -> Variant: return ask.call(layer.local_to_map(layer_from_grid * Vector2(cell)))
	if not is_wall.is_valid():
		var on_path := {}
		for tile: Vector2i in tiles:
			on_path[tile] = true
		# The game has found those passable, whatever it has put on them.
		var blocks := _walls_of(layer, tiles)
		is_wall = func(tile: Vector2i) -> bool: return not on_path.has(tile) and blocks.call(tile)
	var path := through_cells(tiles.map(on_grid), asking.call(is_wall), asking.call(cost), Callable())
	path.placement = _with_height(local_from_layer * layer_from_grid)
	return path


## Starts the line where a character stands, if that is on the first cell, and in the way of its last [param step].
## Both are in tiles.
func start_at(position: Vector3, step: Vector3) -> void:
	if cells.is_empty() or not terrain.is_wall.is_valid() or Vector2i(roundi(position.x), roundi(position.z)) != cells[0]:
		return
	options.has_from = true
	options.from_x = position.x
	options.from_y = position.z
	# One that stands still or has been teleported has no heading.
	var flat_step := Vector2(step.x, step.z)
	if not flat_step.is_zero_approx() and flat_step.length() < 1.0:
		options.heading = flat_step.angle()


## Sets [param shaper] to work on this path.
func start(shaper: Shaper, settings: ShapeSettings, local_from_tiles: Transform3D) -> void:
	if points.is_empty():
		shaper.start_cells(cells, terrain, settings, options)
		return
	var x := PackedFloat64Array()
	var y := PackedFloat64Array()
	var height := PackedFloat64Array()
	for point: Vector3 in local_from_tiles.affine_inverse() * points:
		x.append(point.x)
		y.append(point.z)
		height.append(point.y)
	shaper.start_points(x, y, height, terrain, settings, options)


# A line with costs gives up some smoothness for them, so a plain grid must have none. A path that weights have
# changed runs over them or along them.
static func _meets_weights(grid: AStarGrid2D, path_cells: Array) -> bool:
	for cell: Vector2i in path_cells:
		for step: Vector2i in AROUND:
			if grid.is_in_boundsv(cell + step) and grid.get_point_weight_scale(cell + step) != 1.0:
				return true
	return false


# Tiles with a collision shape, if the tile set has any. Otherwise the layer holds either the floor or the walls, and
# most of the path tells which. Its ends alone would not, since games put markers there.
static func _walls_of(layer: TileMapLayer, tiles: Array) -> Callable:
	var physics_layers := layer.tile_set.get_physics_layers_count()
	if physics_layers == 0:
		var filled := tiles.filter(func(tile: Vector2i) -> bool: return layer.get_cell_source_id(tile) != -1)
		var holds_floor := 2 * filled.size() > tiles.size()
		return func(tile: Vector2i) -> bool: return (layer.get_cell_source_id(tile) != -1) != holds_floor
	return func(tile: Vector2i) -> bool:
		var data := layer.get_cell_tile_data(tile)
		for physics_layer: int in physics_layers:
			if data != null and data.get_collision_polygons_count(physics_layer) > 0:
				return true
		return false


# For a 2D node. A tile of height is the side of a square with a tile's area.
static func _with_height(flat: Transform2D) -> Transform3D:
	var up := Vector3.BACK * sqrt(absf(flat.determinant()))
	var origin := Vector3(flat.origin.x, flat.origin.y, 0.0)
	return Transform3D(Vector3(flat.x.x, flat.x.y, 0.0), up, Vector3(flat.y.x, flat.y.y, 0.0), origin)
