@tool
extends RefCounted
## Makes a line from the path that a game found. Start it, then call [method run] until that returns true.

const Line := preload("line.gd")
const ShapeSettings := preload("shape_settings.gd")
const Terrain := preload("terrain.gd")

## The result, once [method run] has returned true. Each start makes a new one.
var line := Line.new()

var _settings: ShapeSettings
var _knots: Array[Vector3] = []
var _next := 0


## Starts on the cells of a grid search, in order.
func start_cells(cells: Array[Vector2i], terrain: Terrain, settings: ShapeSettings) -> void:
	_start(settings)
	for i in cells.size():
		var is_inner := i > 0 and i + 1 < cells.size()
		if not is_inner or cells[i] - cells[i - 1] != cells[i + 1] - cells[i]:
			var ground: float = terrain.height.call(cells[i]) if terrain.height.is_valid() else 0.0
			_add_knot(Vector3(cells[i].x, cells[i].y, ground))


## Starts on points of the ground, such as the corners of a path over a navigation mesh.
func start_points(
	x: PackedFloat64Array,
	y: PackedFloat64Array,
	height: PackedFloat64Array,
	_terrain: Terrain,
	settings: ShapeSettings,
) -> void:
	_start(settings)
	for i in x.size():
		_add_knot(Vector3(x[i], y[i], height[i]))


## Works for about [param microseconds], or to the end if that is negative. It says whether the line is finished.
func run(microseconds: int) -> bool:
	var deadline := Time.get_ticks_usec() + microseconds
	while _next < _knots.size():
		_sample_to(_next)
		_next += 1
		if microseconds >= 0 and Time.get_ticks_usec() > deadline:
			break
	return _next >= _knots.size()


func _start(settings: ShapeSettings) -> void:
	_settings = settings
	_knots.clear()
	_next = 0
	line = Line.new()


func _add_knot(knot: Vector3) -> void:
	if _knots.is_empty() or knot != _knots[-1]:
		_knots.append(knot)


# A Catmull-Rom spline. Its ends are mirrored: doubling them would make a knot interval of zero.
func _sample_to(index: int) -> void:
	var end := _knots[index]
	if index > 0:
		var start := _knots[index - 1]
		var leg := end - start
		var leaving := _tangent(leg, start - _knots[index - 2] if index > 1 else leg)
		var arriving := _tangent(leg, _knots[index + 1] - end if index + 1 < _knots.size() else leg)
		for step in range(1, _settings.smooth - 1):
			var t := step / (_settings.smooth - 1.0)
			var point := start.bezier_interpolate(start + leaving / 3.0, end - arriving / 3.0, end, t)
			line.add(point.x, point.y, point.z + _settings.height)
	line.add(end.x, end.y, end.z + _settings.height)


func _tangent(leg: Vector3, other: Vector3) -> Vector3:
	var ratio := pow(leg.length() / other.length(), _settings.alpha)
	return (leg + other * ratio * ratio) / (1.0 + ratio)
