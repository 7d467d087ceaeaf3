@tool
extends RefCounted
## The rounded shape: straight runs joined by arcs. Each corner gets the widest arc, up to the radius, that its two legs
## and the walls inside it leave space for.

const Clock := preload("clock.gd")
const Fillet := preload("fillet.gd")
const Outline := preload("outline.gd")
const Point := preload("point.gd")
const Room := preload("room.gd")
const Samples := preload("curve.gd")
const Walls := preload("walls.gd")

## A moved leg stays this far from the walls, unless it was nearer: the middle of a one-tile corridor.
const HALF_A_TILE := 0.5
## An arc keeps this much more than the clearance, since its drawn segments cut inside it.
const CHORD_ROOM := 0.002

var _clock: Clock
var _fillet: Fillet


## A corner, and the distance from walls that the leg after it keeps.
class Turn:
	var point: Point
	var distance: float

	func _init(at: Point, kept: float) -> void:
		point = at
		distance = kept


func _init(clock: Clock) -> void:
	_clock = clock
	_fillet = Fillet.new(clock)


## The curve along [param outline], with each corner that is not a stop rounded by up to [param radius].
func along(outline: Array[Point], radius: float, samples: int, room: Room) -> Samples:
	var turns: Array[Turn] = await with_distances(outline, room)
	var arms := func(index: int) -> PackedFloat64Array:
		var arm := _half_turn_slope(turns, index) * widest_radius(turns, index, radius, room)
		return PackedFloat64Array([arm, arm])
	return await _fillet.along(outline, arms, _add_arc, samples, room)


func with_distances(outline: Array[Point], room: Room) -> Array[Turn]:
	var turns: Array[Turn] = []
	for i in outline.size():
		turns.append(Turn.new(outline[i], 0.0))
		if room != null:
			var enough := maxf(maxf(room.margin, HALF_A_TILE), room.clearance + 0.05)
			turns[i].distance = room.walls.clearance(outline[i], outline[mini(i + 1, outline.size() - 1)], enough)
		if _clock.is_late():
			await _clock.resumed
	return turns


## The radius of the widest arc at [param index], up to [param radius]. Two arcs that crowd one leg get the same.
static func widest_radius(turns: Array[Turn], index: int, radius: float, room: Room) -> float:
	var slope := _half_turn_slope(turns, index)
	if slope == 0.0:
		return radius
	var corner := turns[index].point
	var before := turns[index - 1].point
	var after := turns[index + 1].point
	radius = minf(radius, corner.distance(before) / (slope + _half_turn_slope(turns, index - 1)))
	radius = minf(radius, corner.distance(after) / (slope + _half_turn_slope(turns, index + 1)))
	if room == null:
		return radius
	var of_legs := minf(turns[index - 1].distance, turns[index].distance)
	var distance := minf(maxf(room.margin, room.clearance + CHORD_ROOM), of_legs - Room.SPARE)
	var back := before.minus(corner).unit()
	return _radius_inside(room.walls, corner, back, after.minus(corner).unit(), slope, radius, distance)


# The length of each arm of an arc, for a radius of 1: the tangent of half its turn.
static func _half_turn_slope(turns: Array[Turn], index: int) -> float:
	var corner := turns[index].point
	if corner.is_stop or index == 0 or index + 1 == turns.size():
		return 0.0
	var in_x := corner.x - turns[index - 1].point.x
	var in_y := corner.y - turns[index - 1].point.y
	var out_x := turns[index + 1].point.x - corner.x
	var out_y := turns[index + 1].point.y - corner.y
	var lengths := sqrt((in_x * in_x + in_y * in_y) * (out_x * out_x + out_y * out_y))
	var slope := absf(in_x * out_y - in_y * out_x) / (lengths + (in_x * out_x + in_y * out_y))
	# A line that doubles straight back has no arc.
	return slope if slope >= Outline.LEAST_TURN / 2.0 and slope < 1e6 else 0.0


# The widest arc between the legs that leave a corner that keeps a distance. The legs do, so only the corner of a wall
# that lies between them can be too near.
static func _radius_inside(
	walls: Walls,
	corner: Point,
	back: Point,
	forth: Point,
	slope: float,
	radius: float,
	distance: float,
) -> float:
	var arm := slope * radius
	var left := floori(corner.x + arm * minf(0.0, minf(back.x, forth.x)) - distance + 0.5)
	var right := floori(corner.x + arm * maxf(0.0, maxf(back.x, forth.x)) + distance + 0.5)
	var top := floori(corner.y + arm * minf(0.0, minf(back.y, forth.y)) - distance + 0.5)
	var bottom := floori(corner.y + arm * maxf(0.0, maxf(back.y, forth.y)) + distance + 0.5)
	var points := walls.cliffs(left, top, right, bottom)
	points.append_array(walls.corners(left, top, right, bottom))
	var side := Point.sign_of(back.cross(forth))
	# The arc's centre, for a radius of 1.
	var centre_x := back.x * slope - back.y * side
	var centre_y := back.y * slope + back.x * side
	for i in range(0, points.size(), 2):
		var x := points[i] - corner.x
		var y := points[i + 1] - corner.y
		if (back.x * y - back.y * x) * side <= 0.0 or (forth.x * y - forth.y * x) * side >= 0.0:
			continue
		# The greater root of |point - r * centre| = r - distance.
		var half := x * centre_x + y * centre_y - distance
		var square := half * half - slope * slope * (x * x + y * y - distance * distance)
		var touching := (half + sqrt(maxf(square, 0.0))) / (slope * slope)
		# An arc that ends before the point is no nearer to it than the legs are.
		var level := maxf(x * back.x + y * back.y, x * forth.x + y * forth.y) / slope
		radius = minf(radius, maxf(touching, level))
	return radius


# An arc as cubics of up to an eighth of a turn, which are within 5 millionths of the radius from the circle.
static func _add_arc(curve: Samples, corner: Point, to: Point, samples: int) -> void:
	var turn := corner.turn_between(curve.last, to)
	var count := maxi(ceili(absf(turn) / (PI / 4.0) - 1e-6), 1)
	var radius := curve.last.distance(corner) / tan(absf(turn) / 2.0)
	var step := turn / count
	var speed := 4.0 * radius * tan(absf(step) / 4.0)
	var chord := 2.0 * radius * sin(absf(step) / 2.0)
	var half_step := Point.from_angle(step / 2.0)
	var leaving := corner.minus(curve.last).unit()
	for i in count:
		var across := half_step.rotate(leaving)
		var arriving := half_step.rotate(across)
		var end := to if i + 1 == count else curve.last.plus(across, chord)
		curve.add_piece(end, leaving.times(speed), arriving.times(speed), curve.segments_to(end, samples))
		leaving = arriving
