@tool
extends RefCounted
## Lays a line over the ground. It is cut into short segments, and each gets the height that its whole width needs. It
## then hangs from the high points like a slack rope, and on steps its crests are rounded. Both only ever raise it.

const Band := preload("band.gd")
const Clock := preload("clock.gd")
const Ground := preload("ground.gd")
const Line := preload("line.gd")
const Point := preload("point.gd")
const ShapeSettings := preload("shape_settings.gd")

## The longest segment, in tiles.
const LONGEST_SEGMENT := 0.2
## The ribbon's edge stays this far above the ground, unless the height is less.
const LEAST_GAP := 0.02
## A segment that rises by more than this many climbs a tile crosses an edge, and does not follow a slope.
const STEEPEST_SLOPE := 1.5
## The tightest radius of a hollow, in tiles. On steps it spans the treads of a stair.
const SLOPES_HOLLOW := 1.0
const STEPS_HOLLOW := 4.0
## The radius of a crest on steps, and how far along the line that has any effect.
const CREST := 0.5
const CREST_REACH := 1.0
## An added sample that is this near to the straight line between its neighbours is left out again.
const LEVEL := 1e-9

var _clock: Clock
# Of each sample. The distance is as seen from above.
var _x := PackedFloat64Array()
var _y := PackedFloat64Array()
var _distance := PackedFloat64Array()
var _height := PackedFloat64Array()
var _is_added: Array[bool] = []


func _init(clock: Clock) -> void:
	_clock = clock


## The line that is [param plan] as seen from above.
func over(ground: Ground, plan: PackedFloat64Array, settings: ShapeSettings) -> Line:
	await _subdivide(plan)
	var band := Band.new(ground)
	var next := ground.height_at(_x[0], _y[0])
	_height.append(next + settings.height)
	for i in _x.size() - 1:
		var is_head := _distance[-1] - _distance[i + 1] < settings.head_length
		band.place(_x, _y, i, maxf(settings.half_width, settings.head_half_width if is_head else 0.0))
		var from := next
		next = ground.height_at(_x[i + 1], _y[i + 1])
		var to := from if ground.is_steps or absf(next - from) > STEEPEST_SLOPE * ground.climb * band.length else next
		var lift := band.depth(from, to) + minf(settings.height, LEAST_GAP)
		_height[i] = maxf(_height[i], from + lift)
		_height.append(maxf(next + settings.height, to + lift))
		if _clock.is_late():
			await _clock.resumed
	if ground.is_steps:
		await _round_crests()
	await _hang(STEPS_HOLLOW if ground.is_steps else SLOPES_HOLLOW)
	var line := Line.new()
	var last := 0
	for i in _x.size():
		if not _is_added[i] or absf(_rope(last, i + 1, i, INF) - _height[i]) > LEVEL:
			line.add(_x[i], _y[i], _height[i])
			last = i
		if _clock.is_late():
			await _clock.resumed
	return line


func _subdivide(plan: PackedFloat64Array) -> void:
	_add(plan[0], plan[1], 0.0, false)
	for i in range(2, plan.size(), 2):
		var dx := plan[i] - plan[i - 2]
		var dy := plan[i + 1] - plan[i - 1]
		var near := _distance[-1]
		var far := near + sqrt(dx * dx + dy * dy)
		# The small share keeps a whole number of segments from depending on the last bit.
		var parts := ceili((far - near) / LONGEST_SEGMENT - 1e-6)
		for part in range(1, parts):
			var share := float(part) / parts
			_add(plan[i - 2] + dx * share, plan[i - 1] + dy * share, near + (far - near) * share, true)
		_add(plan[i], plan[i + 1], far, false)
		if _clock.is_late():
			await _clock.resumed


func _add(x: float, y: float, distance: float, is_added: bool) -> void:
	_x.append(x)
	_y.append(y)
	_distance.append(distance)
	_is_added.append(is_added)


# Takes the highest of the parabolas that have their tops on the samples.
func _round_crests() -> void:
	var tops := _height.duplicate()
	for i in tops.size():
		for other in range(i + 1, tops.size()):
			var apart := _distance[other] - _distance[i]
			if apart > CREST_REACH:
				break
			var drop := apart * apart / (2.0 * CREST)
			_height[i] = maxf(_height[i], tops[other] - drop)
			_height[other] = maxf(_height[other], tops[i] - drop)
		if _clock.is_late():
			await _clock.resumed


# Raises the samples until no hollow is tighter than a radius. It is a convex hull, with parabolas for edges.
func _hang(radius: float) -> void:
	var supports: Array[int] = []
	for i in _height.size():
		while supports.size() > 1 and _height[supports[-1]] < _rope(supports[-2], i, supports[-1], radius):
			supports.pop_back()
		supports.append(i)
		if _clock.is_late():
			await _clock.resumed
	for top in range(1, supports.size()):
		for i in range(supports[top - 1] + 1, supports[top]):
			_height[i] = maxf(_height[i], _rope(supports[top - 1], supports[top], i, radius))
		if _clock.is_late():
			await _clock.resumed


func _rope(first: int, last: int, index: int, radius: float) -> float:
	var behind := _distance[index] - _distance[first]
	var ahead := _distance[last] - _distance[index]
	return lerpf(_height[first], _height[last], behind / maxf(behind + ahead, Point.TINY)) - behind * ahead / (2.0 * radius)
