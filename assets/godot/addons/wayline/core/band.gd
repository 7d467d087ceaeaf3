@tool
extends RefCounted
## The rectangle that a ribbon covers along one segment, and the ground under it.

const Crossings := preload("crossings.gd")
const Ground := preload("ground.gd")
const Point := preload("point.gd")

var length: float

var _ground: Ground
var _crossings := Crossings.new()
var _x: float
var _y: float
var _direction_x: float
var _direction_y: float
var _half_width: float
# How far the join or the cap at each end reaches past that end.
var _behind: float
var _beyond: float
# Its height at the start, and its rise with each tile.
var _height: float
var _slope: float
# The last box of cells that was looked at, and the one height that they have.
var _box := Rect2i()
var _level := NAN


func _init(ground: Ground) -> void:
	_ground = ground


## Becomes the band along the segment that leaves point number [param i].
func place(x: PackedFloat64Array, y: PackedFloat64Array, i: int, half_width: float) -> void:
	_x = x[i]
	_y = y[i]
	var dx := x[i + 1] - _x
	var dy := y[i + 1] - _y
	length = sqrt(dx * dx + dy * dy)
	_direction_x = dx * (1.0 / length) if length > 0.0 else 1.0
	_direction_y = dy * (1.0 / length) if length > 0.0 else 0.0
	_half_width = half_width
	_behind = half_width * (_overhang(_x - x[i - 1], _y - y[i - 1]) if i > 0 else 1.0)
	_beyond = half_width * (_overhang(x[i + 2] - x[i + 1], y[i + 2] - y[i + 1]) if i + 2 < x.size() else 1.0)


## How far the ground stands above it at the most, if its ends are at these heights.
func depth(start_height: float, end_height: float) -> float:
	var last := length + _beyond
	var side_x := -_direction_y * _half_width
	var side_y := _direction_x * _half_width
	var back_x := _x - _direction_x * _behind
	var back_y := _y - _direction_y * _behind
	var front_x := _x + _direction_x * last
	var front_y := _y + _direction_y * last
	var low_x := minf(back_x, front_x) - absf(side_x)
	var low_y := minf(back_y, front_y) - absf(side_y)
	var high_x := maxf(back_x, front_x) + absf(side_x)
	var high_y := maxf(back_y, front_y) + absf(side_y)
	var corner := Vector2i(floori(low_x), floori(low_y))
	var box := Rect2i(corner, Vector2i(floori(high_x) + 2, floori(high_y) + 2) - corner)
	if box != _box:
		_box = box
		_level = _one_height()
	if not is_nan(_level):
		return _level - minf(start_height, end_height)

	# Each quarter of a cell is one bilinear patch, so the deepest point is on the rim or at a corner of one.
	_height = start_height
	_slope = (end_height - start_height) / maxf(length, Point.TINY)
	var most := _depth_along(back_x - side_x, back_y - side_y, back_x + side_x, back_y + side_y)
	most = maxf(most, _depth_along(back_x + side_x, back_y + side_y, front_x + side_x, front_y + side_y))
	most = maxf(most, _depth_along(front_x + side_x, front_y + side_y, front_x - side_x, front_y - side_y))
	most = maxf(most, _depth_along(front_x - side_x, front_y - side_y, back_x - side_x, back_y - side_y))
	for row in range(ceili(2.0 * low_y), floori(2.0 * high_y) + 1):
		for column in range(ceili(2.0 * low_x), floori(2.0 * high_x) + 1):
			var x := column * 0.5
			var y := row * 0.5
			var along := (x - _x) * _direction_x + (y - _y) * _direction_y
			if absf(_direction_x * (y - _y) - _direction_y * (x - _x)) > _half_width or along < -_behind or along > last:
				continue
			for i in 4:
				var patch := _ground.quarter(column - (i & 1), row - (i >> 1))
				most = maxf(most, patch.height_at(x, y) - _height - _slope * along)
	# A join or a cap is level, so the one at the upper end lacks this much of the slope.
	return most + absf(_slope) * (_beyond if _slope > 0.0 else _behind)


# The tangent of half the turn to another leg, as a mitre has it.
func _overhang(x: float, y: float) -> float:
	var scale := 1.0 / sqrt(x * x + y * y)
	x *= scale
	y *= scale
	var cosine := _direction_x * x + _direction_y * y
	return absf(_direction_x * y - _direction_y * x) / (1.0 + cosine) if cosine > 0.0 else 1.0


func _depth_along(x: float, y: float, end_x: float, end_y: float) -> float:
	var dx := end_x - x
	var dy := end_y - y
	# The band's own height at the start of this edge, and its rise to the end.
	var own := _height + _slope * ((x - _x) * _direction_x + (y - _y) * _direction_y)
	var rise := _slope * (dx * _direction_x + dy * _direction_y)
	var most := -INF
	_crossings.start(2.0 * x - 0.5, 2.0 * y - 0.5, 2.0 * end_x - 0.5, 2.0 * end_y - 0.5)
	while _crossings.next():
		var patch := _ground.quarter(_crossings.x, _crossings.y)
		var from := _crossings.entered
		var to := _crossings.left
		var entering := patch.height_at(x + dx * from, y + dy * from)
		var leaving := patch.height_at(x + dx * to, y + dy * to)
		var bulge := patch.height_at(x + dx * (from + to) * 0.5, y + dy * (from + to) * 0.5) - (entering + leaving) * 0.5
		most = maxf(most, maxf(entering - rise * from, leaving - rise * to) + maxf(bulge, 0.0))
	return most - own


# The height of all the cells of the box, or NAN if they have several.
func _one_height() -> float:
	var height := _ground.heights.at(_box.position.x, _box.position.y)
	for y in range(_box.position.y, _box.end.y):
		for x in range(_box.position.x, _box.end.x):
			if _ground.heights.at(x, y) != height:
				return NAN
	return height
