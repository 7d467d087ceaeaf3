extends SceneTree
## Runs the GDScript core on cases.bin, and writes answers.bin. tests/suite/ports/vectors.rs has the layout of both.

const Line := preload("core/line.gd")
const PathOptions := preload("core/path_options.gd")
const ShapeSettings := preload("core/shape_settings.gd")
const Shaper := preload("core/shaper.gd")
const Terrain := preload("core/terrain.gd")
const Tracker := preload("core/tracker.gd")

var _input := FileAccess.open("res://cases.bin", FileAccess.READ)
var _output := FileAccess.open("res://answers.bin", FileAccess.WRITE)


func _initialize() -> void:
	var rounds := int(_next())
	var microseconds := int(_next())
	var shaper := Shaper.new()
	var objects := Performance.get_monitor(Performance.OBJECT_COUNT)
	for i in int(_next()):
		_answer(shaper, rounds, microseconds)
	_output.close()
	var kept := Performance.get_monitor(Performance.OBJECT_COUNT) - objects
	if kept > 50:
		push_error("%d objects have leaked" % kept)
	quit()


func _next() -> float:
	return _input.get_double()


func _next_list() -> PackedFloat64Array:
	var count := int(_next())
	return _input.get_buffer(8 * count).to_float64_array() if count > 0 else PackedFloat64Array()


func _write(numbers: PackedFloat64Array) -> void:
	_output.store_buffer(numbers.to_byte_array())


func _next_settings() -> ShapeSettings:
	var settings := ShapeSettings.new()
	settings.ground = ["slopes", "steps"][int(_next())]
	settings.waypoints = ["cells", "turns", "taut"][int(_next())]
	settings.shape = ["spline", "rounded", "flowing"][int(_next())]
	for key in "climb alpha radius margin smooth height clearance half_width head_length head_half_width".split(" "):
		settings.set(key, _next())
	settings.drape = _next() != 0.0
	settings.avoid_walls = _next() != 0.0
	return settings


func _next_terrain() -> Terrain:
	var land := Rect2i(int(_next()), int(_next()), int(_next()), int(_next()))
	var terrain := Terrain.new()
	var walls := _next_list()
	if not walls.is_empty():
		terrain.is_wall = func(cell: Vector2i) -> bool:
			return not land.has_point(cell) or walls[(cell.y - land.position.y) * land.size.x + cell.x - land.position.x] != 0.0
	for key: String in ["cost", "height"]:
		var values := _next_list()
		var value_of := func(cell: Vector2i) -> float:
			var at := (cell - land.position).clamp(Vector2i.ZERO, land.size - Vector2i.ONE)
			return values[at.y * land.size.x + at.x]
		if not values.is_empty():
			terrain.set(key, value_of)
	return terrain


func _next_options() -> PathOptions:
	var options := PathOptions.new()
	for via in _next_list():
		options.vias.append(int(via))
	var from := _next_list()
	if not from.is_empty():
		options.has_from = true
		options.from_x = from[0]
		options.from_y = from[1]
	for heading in _next_list():
		options.heading = heading
	return options


func _answer(shaper: Shaper, rounds: int, microseconds: int) -> void:
	var settings := _next_settings()
	var is_cells := _next() != 0.0
	var terrain := _next_terrain()
	var path := _next_list()
	var options := _next_options()
	var cells: Array[Vector2i] = []
	var columns: Array[PackedFloat64Array] = [[], [], []]
	for i in range(0, path.size(), 3):
		cells.append(Vector2i(int(path[i]), int(path[i + 1])))
		for axis in 3:
			columns[axis].append(path[i + axis])
	var start := shaper.start_points.bind(columns[0], columns[1], columns[2], terrain, settings, options)
	if is_cells:
		start = shaper.start_cells.bind(cells, terrain, settings, options)

	# Work that is dropped half done must leave nothing behind.
	start.call()
	for i in 1 + path.size() % 7:
		shaper.run(microseconds)
	var freed := Shaper.new()
	freed.start_cells(cells, terrain, settings)
	freed.run(microseconds)
	var least := PackedFloat64Array([INF, INF, INF])
	for i in rounds:
		var times := _timed(start, shaper, microseconds)
		for measure in 3:
			least[measure] = minf(least[measure], times[measure])
	var line := shaper.line
	_write([line.x.size()])
	for i in line.x.size():
		_write([line.x[i], line.height[i], line.y[i], line.distance[i]])

	_walk(line, terrain, _next_list())
	_write(least)


func _walk(line: Line, terrain: Terrain, walk: PackedFloat64Array) -> void:
	var tracker := Tracker.new()
	var eaten := 0.0
	var before := OS.get_static_memory_usage()
	for i in range(0, walk.size(), 2):
		eaten = tracker.follow(line, terrain, eaten, walk[i], walk[i + 1])
		walk[i] = eaten
		walk[i + 1] = float(tracker.strayed)
	var allocated := OS.get_static_memory_usage() - before
	_write(walk)
	_write([allocated])


# The seconds in all, the frames, and the seconds of the longest.
func _timed(start: Callable, shaper: Shaper, microseconds: int) -> PackedFloat64Array:
	var times := PackedFloat64Array([0.0, 0.0, 0.0])
	var began := _own_seconds()
	start.call()
	var is_done := false
	while not is_done:
		is_done = shaper.run(microseconds)
		var now := _own_seconds()
		times[0] += now - began
		times[1] += 1.0
		times[2] = maxf(times[2], now - began)
		began = now
	return times


# The time, less what Linux says that this thread has spent waiting for a processor.
func _own_seconds() -> float:
	var statistics := FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ)
	var waited := 0.0 if statistics == null else statistics.get_line().get_slice(" ", 1).to_float() / 1e9
	return Time.get_ticks_usec() / 1e6 - waited
