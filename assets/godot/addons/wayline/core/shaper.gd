@tool
extends RefCounted
## Makes a line from the path that a game found, as Wayline does after its own search. Start it, then call [method run]
## until that returns true. Starting again drops any work that is left.

const Clock := preload("clock.gd")
const Job := preload("job.gd")
const Line := preload("line.gd")
const PathOptions := preload("path_options.gd")
const ShapeSettings := preload("shape_settings.gd")
const Terrain := preload("terrain.gd")

## The result, once [method run] has returned true. Each start makes a new one. An empty path gives an empty line.
var line := Line.new()
## Why that is empty, if the path was past a limit.
var error := ""

var _job: Job
var _clock := Clock.new()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		var waiting := _clock.waiting_functions()
		_job = null
		waiting.clear()


## Starts on the cells of a grid search, in order.
func start_cells(cells: Array[Vector2i], terrain: Terrain, settings: ShapeSettings, options: PathOptions = null) -> void:
	_start(terrain, settings, options)
	_job.cells = cells.duplicate()


## Starts on points of the ground, such as the corners of a path over a navigation mesh. Their heights count unless the
## terrain has any.
func start_points(
	x: PackedFloat64Array,
	y: PackedFloat64Array,
	height: PackedFloat64Array,
	terrain: Terrain,
	settings: ShapeSettings,
	options: PathOptions = null,
) -> void:
	_start(terrain, settings, options)
	_job.x = x.duplicate()
	_job.y = y.duplicate()
	_job.height = height.duplicate()


## Works for about [param microseconds], or to the end if that is negative. It says whether the line is finished.
func run(microseconds: int) -> bool:
	if _job == null:
		return true
	if not _clock.resume(microseconds):
		return false
	line = _job.line
	error = _job.error
	_job = null
	return true


func _start(terrain: Terrain, settings: ShapeSettings, options: PathOptions) -> void:
	line = Line.new()
	error = ""
	var waiting := _clock.waiting_functions()
	_clock = Clock.new()
	_job = Job.new(terrain, settings, options, _clock)
	waiting.clear()
	_job.work()
