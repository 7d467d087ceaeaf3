@tool
extends RefCounted
## All that GuideLine2D and GuideLine3D share: shaping a path over several frames, and eating the line.

signal shaped
signal strayed
signal arrived

const Line := preload("core/line.gd")
const Path := preload("path.gd")
const Ribbon := preload("ribbon.gd")
const ShapeSettings := preload("core/shape_settings.gd")
const Shaper := preload("core/shaper.gd")
const StyleTable := preload("style_table.gd")
const Tracker := preload("core/tracker.gd")

## The time that shaping may take in one frame.
const FRAME_MICROSECONDS := 2000
## A character that has not moved for this long has no heading.
const STILL_MILLISECONDS := 100
const NO_DEADLINE := 1 << 62
## An arrowhead, in widths of the line where it starts.
const ARROW_LENGTH := 1.9
const ARROW_WIDTH := 2.2
## Draping looks no further than this to each side, in tiles.
const MOST_HALF_WIDTH := 8.0
const SHAPE_KEYS: Array[StringName] = [
	&"ground", &"waypoints", &"climb", &"shape", &"alpha", &"radius", &"margin", &"smooth", &"height", &"drape",
	&"clearance", &"avoid_walls",
]

var ribbon: Ribbon
var settings := GuideLineSettings.new():
	set = _set_settings
## The clock that makes the pattern flow.
var seconds := 0.0:
	set(value):
		seconds = value
		_flowed = _flow_after(value)
## Whether it shows the tuned line while it has no path.
var shows_tuned_line := false:
	set(value):
		shows_tuned_line = value
		_is_stale = true

var _is_flat: bool
var _hidden_shader: Shader
var _shaper := Shaper.new()
var _shape_settings := ShapeSettings.new()
var _tracker := Tracker.new()
var _is_stale := true

# The newest path, the one that is being shaped, and the one on show. A path that comes while another is being shaped
# waits for it, or a game that sets one in every frame might never see a line.
var _wanted: Path
var _started: Path
var _shown: Path
var _is_shaped := false
var _needs_shaping := false

var _line := Line.new()
var _length := 0.0
var _placement := Transform3D.IDENTITY
var _tiles_from_local := Transform3D.IDENTITY
var _tile_size := 1.0
# In tiles. What was asked of the newest path before it had a line is in the node's units.
var _eaten := 0.0
var _asked_distance := 0.0
var _flowed := 0.0
var _has_strayed := false
var _has_arrived := false
var _last_position := Vector3(1e9, 1e9, 1e9)
var _last_step := Vector3.ZERO
var _last_moved := 0


func _init(shader: Shader, hidden_shader: Shader, is_flat: bool) -> void:
	ribbon = Ribbon.new(shader)
	_hidden_shader = hidden_shader
	_is_flat = is_flat


## [param character] is where one stands, or null.
func set_path(path: Path, character: Variant = null) -> void:
	if character != null:
		var tiles_from_local := _placement_of(path).affine_inverse()
		var step := _last_step if Time.get_ticks_msec() - _last_moved < STILL_MILLISECONDS else Vector3.ZERO
		path.start_at(tiles_from_local * character, tiles_from_local.basis * step)
	_wanted = path
	_needs_shaping = true
	_asked_distance = 0.0


## Does one frame's work.
func advance(delta: float) -> void:
	seconds += delta
	if _is_stale or _needs_shaping or _started != null:
		_work(Time.get_ticks_usec() + FRAME_MICROSECONDS)
	if settings.flow != 0.0:
		ribbon.set_walk(_eaten, _flowed)


func is_shaping() -> bool:
	return _needs_shaping or _started != null


## Finishes the newest path's line at once.
func finish() -> void:
	if _needs_shaping:
		_started = null
	_work(NO_DEADLINE)


func get_points() -> PackedVector3Array:
	finish()
	var points := PackedVector3Array()
	for i: int in _line.x.size():
		points.append(Vector3(_line.x[i], _line.height[i], _line.y[i]))
	return _placement * points


func get_length() -> float:
	finish()
	return _length * _tile_size


func get_eaten() -> float:
	return _eaten * _tile_size if _shown == _wanted else _asked_distance


func get_point_at(distance: float) -> Vector3:
	finish()
	if _line.x.is_empty():
		return Vector3.ZERO
	var i := _line.segment_at(distance / _tile_size)
	var next := mini(i + 1, _line.x.size() - 1)
	var fraction := (distance / _tile_size - _line.distance[i]) / maxf(_line.distance[next] - _line.distance[i], 1e-12)
	var from := Vector3(_line.x[i], _line.height[i], _line.y[i])
	return _placement * from.lerp(Vector3(_line.x[next], _line.height[next], _line.y[next]), clampf(fraction, 0.0, 1.0))


func eat_to(distance: float) -> void:
	_asked_distance = maxf(distance, 0.0)
	if _shown == _wanted and not _line.x.is_empty():
		# Converting the units must not leave a sliver of a line that is eaten to its length.
		_eat(_length if distance >= _length * _tile_size else _asked_distance / _tile_size)


func follow(local_position: Vector3) -> void:
	# A character that moves in physics frames stands still in some of the others.
	if local_position != _last_position:
		_last_step = local_position - _last_position
		_last_position = local_position
		_last_moved = Time.get_ticks_msec()
	if _shown == null or _shown != _wanted or _has_arrived or _line.x.is_empty():
		return
	var at := _tiles_from_local * local_position
	var had_strayed := _has_strayed
	var eaten := _tracker.follow(_line, _shown.terrain, _eaten, at.x, at.z)
	_has_strayed = _tracker.strayed
	_eat(eaten)
	if _has_strayed and not had_strayed and not _has_arrived:
		strayed.emit()


func _eat(tiles: float) -> void:
	var had_arrived := _has_arrived
	_eaten = minf(tiles, _length)
	_has_arrived = _eaten >= _length
	ribbon.set_walk(_eaten, _flowed)
	if _has_arrived and not had_arrived:
		arrived.emit()


func _set_settings(value: GuideLineSettings) -> void:
	if settings.changed.is_connected(_mark_stale):
		settings.changed.disconnect(_mark_stale)
	settings = GuideLineSettings.new() if value == null else value
	settings.changed.connect(_mark_stale)
	_is_stale = true


func _flow_after(time: float) -> float:
	return fposmod(settings.flow * time, maxf(settings.period, 0.01))


func _mark_stale() -> void:
	_is_stale = true


func _work(deadline: int) -> void:
	if _is_stale:
		_take_settings()
	if _started == null and _needs_shaping:
		_needs_shaping = false
		_is_shaped = false
		_started = _wanted
		_started.start(_shaper, _shape_settings, _placement_of(_started))
	if _started == null:
		return
	if not _is_shaped:
		_is_shaped = _shaper.run(-1 if deadline == NO_DEADLINE else maxi(deadline - Time.get_ticks_usec(), 0))
	if _is_shaped and ribbon.load_line(_shaper.line, _placement_of(_started), deadline):
		var path := _started
		_started = null
		if not _shaper.error.is_empty():
			push_error("There is no guide line. " + _shaper.error)
		_show(path, _shaper.line)


func _take_settings() -> void:
	_is_stale = false
	_flowed = _flow_after(seconds)
	ribbon.set_style(settings, _hidden_shader)
	ribbon.set_walk(_eaten, _flowed)
	if _wanted == null:
		var tuned := Line.new()
		for point: Vector3 in settings.tuned_line if shows_tuned_line else PackedVector3Array():
			tuned.add(point.x, point.z, point.y)
		ribbon.load_line(tuned, _placement_of(null), NO_DEADLINE)
		_show(null, tuned)
	_shape_settings = ShapeSettings.new()
	for key: StringName in SHAPE_KEYS:
		_shape_settings.set(key, settings.get(key))
	_shape_settings.half_width = minf(StyleTable.greatest_width(settings) / 2.0, MOST_HALF_WIDTH)
	if settings.caps == "arrow" and settings.draw == "clean":
		_shape_settings.head_length = ARROW_LENGTH * settings.width * settings.head_factor
		_shape_settings.head_half_width = minf(ARROW_WIDTH * settings.width * settings.head_factor / 2.0, MOST_HALF_WIDTH)
	_needs_shaping = _wanted != null


func _placement_of(path: Path) -> Transform3D:
	if path != null and path.placement != null:
		return path.placement
	var up := settings.placement.basis.y.abs()
	return Path.FLAT_FROM_UPRIGHT * settings.placement if _is_flat and up.y > up.z else settings.placement


func _show(path: Path, line: Line) -> void:
	var is_new := path != _shown or _line.x.is_empty()
	_shown = path
	_line = line
	_length = line.length()
	_placement = _placement_of(path)
	_tiles_from_local = _placement.affine_inverse()
	_tile_size = _placement.basis.y.length()
	if is_new:
		_eaten = 0.0
		_has_strayed = false
		_has_arrived = false
	_eaten = _length if _has_arrived else minf(_eaten, _length)
	ribbon.set_walk(_eaten, _flowed)
	if path == _wanted and is_new and _asked_distance > 0.0:
		eat_to(_asked_distance)
	if path == _wanted and path != null:
		shaped.emit()
