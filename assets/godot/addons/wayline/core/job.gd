@tool
extends RefCounted
## The whole way from one of a game's paths to its line.

const Clock := preload("clock.gd")
const Drape := preload("drape.gd")
const Field := preload("field.gd")
const Ground := preload("ground.gd")
const Line := preload("line.gd")
const PathOptions := preload("path_options.gd")
const Point := preload("point.gd")
const Samples := preload("curve.gd")
const ShapeSettings := preload("shape_settings.gd")
const Shapes := preload("shapes.gd")
const Steps := preload("steps.gd")
const Terrain := preload("terrain.gd")
const Walls := preload("walls.gd")

## No coordinate is further from zero than this, in tiles.
const FURTHEST := 1e6
## The longest path, in tiles.
const LONGEST_PATH := 100000.0
## The most cells from one side of a path to the other.
const WIDEST_PATH := 4000
## Where a path lacks a clearance wider than this, that becomes its margin. Every floor cell has room for this one.
const WIDEST_MENDED := 0.4
const LEAST_COST := 1e-6
const MOST_COST := 1e9

## The path: cells, or else points.
var cells: Array[Vector2i] = []
var x := PackedFloat64Array()
var y := PackedFloat64Array()
var height := PackedFloat64Array()
## The result. It stays empty if the path is, or if that is past the limit that [member error] names.
var line := Line.new()
var error := ""

var _terrain: Terrain
var _settings: ShapeSettings
var _vias := PackedInt32Array()
var _from: Point
var _heading: Point
var _clock: Clock
var _steps: Steps
# The box around the path. Its end is its last cell.
var _box: Rect2i


## It keeps copies, so that the game may change its own meanwhile. [param options] may be null.
func _init(terrain: Terrain, settings: ShapeSettings, options: PathOptions, clock: Clock) -> void:
	_terrain = Terrain.new(terrain.is_wall, terrain.cost, terrain.height)
	_settings = settings.within_ranges()
	_clock = clock
	_steps = Steps.new(clock)
	if options == null:
		return
	_vias = options.vias.duplicate()
	if options.has_from:
		_from = Point.new(options.from_x, options.from_y)
		_heading = Point.from_angle(options.heading) if is_finite(options.heading) else null


## Starts when the clock is first resumed.
func work() -> void:
	await _clock.resumed
	var steps: Array[Point] = await _given_steps()
	if steps.is_empty() or not error.is_empty():
		return
	var is_cells := not cells.is_empty()
	steps = await _steps.joined(steps, is_cells)
	var ground := Ground.new(_terrain.height, _settings) if _terrain.height.is_valid() else null
	var has_own_heights := not is_cells and ground == null
	var shapes := Shapes.new(_settings, null if _settings.drape else ground, _clock)
	var curve: Samples
	if _terrain.is_wall.is_valid():
		curve = await _among_walls(steps, shapes, ground, has_own_heights)
	else:
		# No shortcut is known to be free.
		var points: Array[Point] = []
		if _from != null:
			points.append(Point.new(_from.x, _from.y, steps[0].height))
		for i in steps.size():
			if not is_cells or _settings.waypoints == "cells" or Steps.is_turn(steps, i):
				points.append(steps[i])
			if _clock.is_late():
				await _clock.resumed
		curve = await shapes.through(points, has_own_heights)
	if ground != null and _settings.drape:
		var drape := Drape.new(_clock)
		line = await drape.over(ground, curve.points, _settings)
	else:
		line = await _lifted(curve)
	line.climb = _settings.climb + Ground.ROUNDING


# Also finds the box around them, and any limit that they are past.
func _given_steps() -> Array[Point]:
	var steps: Array[Point] = []
	var length := 0.0
	for i in maxi(cells.size(), x.size()):
		var step := Point.new(x[i], y[i], height[i]) if cells.is_empty() else Point.new(cells[i].x, cells[i].y)
		_take_in(step, i == 0)
		if _terrain.height.is_valid():
			step.height = 0.0
		if i > 0:
			length += step.distance(steps[-1])
		steps.append(step)
		if _clock.is_late():
			await _clock.resumed
	if _from != null:
		_take_in(_from, steps.is_empty())
	for via in _vias:
		if via >= 0 and via < steps.size():
			steps[via].is_stop = true
	var needs_map := _terrain.is_wall.is_valid() or _terrain.height.is_valid()
	if error.is_empty() and length > LONGEST_PATH:
		error = "The path is past the limit of %d tiles." % LONGEST_PATH
	elif error.is_empty() and needs_map and maxi(_box.size.x, _box.size.y) > WIDEST_PATH:
		error = "The path is past the limit of %d tiles from side to side." % WIDEST_PATH
	return steps


func _take_in(point: Point, is_first: bool) -> void:
	if absf(point.x) <= FURTHEST and absf(point.y) <= FURTHEST and absf(point.height) <= FURTHEST:
		var cell := Vector2i(floori(point.x + 0.5), floori(point.y + 0.5))
		_box = Rect2i(cell, Vector2i.ZERO) if is_first else _box.expand(cell)
	else:
		error = "The path has a value that is not a number between -%d and %d." % [FURTHEST, FURTHEST]


func _among_walls(steps: Array[Point], shapes: Shapes, ground: Ground, has_own_heights: bool) -> Samples:
	var heights: Field = null if ground == null else ground.heights
	var walls := Walls.new(_terrain.is_wall, heights, _settings.climb + Ground.ROUNDING, _box)
	var costs := Field.new(_terrain.cost, 1.0, LEAST_COST, MOST_COST) if _terrain.cost.is_valid() else null
	if has_own_heights:
		Steps.stop_at_slopes(steps)
	if _settings.avoid_walls and not await _steps.keep_clear(steps, walls, _settings.clearance):
		if _settings.clearance > WIDEST_MENDED:
			_settings.margin = maxf(_settings.margin, _settings.clearance)
			_settings.clearance = WIDEST_MENDED
		steps = await _steps.pushed_off_walls(steps, walls, _settings.clearance)
		# Pushing makes many small turns, which are none of the game's.
		_settings.waypoints = "taut"
	var curve: Samples = await shapes.along(steps, walls, costs, _from, _heading)
	if has_own_heights:
		var stops: Array[Point] = [steps[0]]
		stops.append_array(steps.filter(func(step: Point) -> bool: return step.is_stop))
		await curve.raise_along(stops, false, _clock)
	return curve


func _lifted(curve: Samples) -> Line:
	var lifted := Line.new()
	for i in curve.points.size() >> 1:
		var own := 0.0 if curve.heights.is_empty() else curve.heights[i]
		lifted.add(curve.points[2 * i], curve.points[2 * i + 1], own + _settings.height)
		if _clock.is_late():
			await _clock.resumed
	return lifted
