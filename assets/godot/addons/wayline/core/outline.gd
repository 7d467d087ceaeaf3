@tool
extends RefCounted
## The straight legs that a shape starts from. Rounding a corner moves the line off it, so a stop cannot be a corner.
## Each stop gets a direction instead, and new corners to either side, on the tangents of a circle that touches it.

const Clock := preload("clock.gd")
const Point := preload("point.gd")
const Room := preload("room.gd")

## A turn of less than this is none, in radians.
const LEAST_TURN := 1e-5
## One corner turns by no more than this, in radians. A sharper one would reach far beyond its arc.
const WIDEST_TURN := 1.9
## What a leg keeps beyond the clearance, for the turns at its ends.
const STOP_ROOM := 9e-4
## A turn that does not fit is tried again at this share of its size.
const SHRINK := 0.8
## A character with no room for a turn of this radius turns on the spot.
const LEAST_LEAVING_RADIUS := 0.05
## A turn of this radius fits at every stop.
const LEAST_PASSING_RADIUS := 1e-4

var _clock: Clock


func _init(clock: Clock) -> void:
	_clock = clock

## [param corners] without repeats, and with its ends as stops.
static func merged(corners: Array[Point]) -> Array[Point]:
	var kept: Array[Point] = [corners[0]]
	for corner in corners:
		if not corner.is_same(kept[-1]):
			kept.append(corner)
	kept[0].is_stop = true
	kept[-1].is_stop = true
	return kept


static func length(outline: Array[Point]) -> float:
	var total := 0.0
	for i in range(1, outline.size()):
		total += outline[i - 1].distance(outline[i])
	return total


static func without_straight_corners(outline: Array[Point]) -> Array[Point]:
	var kept: Array[Point] = [outline[0]]
	for i in range(1, outline.size()):
		if outline[i].is_stop or absf(outline[i].turn_between(kept[-1], outline[i + 1])) >= 1e-12:
			kept.append(outline[i])
	return kept


## Makes [param outline] leave along any [param heading], on a turn of up to [param radius], and tells whether it does.
func leave_along(outline: Array[Point], heading: Point, radius: float, room: Room) -> bool:
	if heading == null or outline.size() < 2:
		return false
	var way: Array[Point] = await _lead(outline[0], heading, outline[1], radius, LEAST_LEAVING_RADIUS, room)
	for i in range(1, way.size()):
		outline.insert(i, way[i])
	return not way.is_empty()


## [param outline] with corners around each inner stop, so that it runs straight through it.
func through_stops(outline: Array[Point], radius: float, room: Room) -> Array[Point]:
	var led: Array[Point] = [outline[0]]
	for i in range(1, outline.size()):
		var stop := outline[i]
		if not stop.is_stop or i + 1 == outline.size():
			led.append(stop)
			continue
		var before := Point.new(led[-1].x, led[-1].y)
		var after := outline[i + 1]
		var turn := stop.turn_between(before, after)
		# A way straight back always turns to the same side.
		var direction := Point.from_angle((-turn if turn < 1e-9 - PI else turn) / 2.0).rotate(stop.minus(before).unit())
		var back: Array[Point] = await _lead(stop, direction.times(-1.0), before, radius, LEAST_PASSING_RADIUS, room)
		var forth: Array[Point] = await _lead(stop, direction, after, radius, LEAST_PASSING_RADIUS, room)
		back.reverse()
		led.append_array(back.slice(0, -1))
		led.append(stop)
		led.append_array(forth.slice(1))
	return led


# A way that leaves along a direction and turns to the target, on the widest circle between two radii that fits. It has
# its start and its corners, and is empty if none fits.
func _lead(
	from: Point,
	direction: Point,
	target: Point,
	radius: float,
	least_radius: float,
	room: Room,
) -> Array[Point]:
	var ahead := direction.dot(target.minus(from))
	var aside := direction.cross(target.minus(from))
	if ahead > 0.0 and absf(aside) < LEAST_TURN * ahead:
		var straight: Array[Point] = [from]
		# A stop's own corners will bend the leg, so one more keeps this end of it in place.
		if target.is_stop:
			straight.append(from.times(0.75).plus(target, 0.25))
		return straight
	var distance_squared := from.distance_squared(target)
	var leg := Point.polyline([from, target])
	while radius >= least_radius:
		# A way back can turn to either side, and a wall may leave room on only one.
		for tried in 2 if ahead < 0.0 else 1:
			if _clock.is_late():
				await _clock.resumed
			var side: float = (1.0 - 2.0 * tried) * Point.sign_of(aside)
			var straight_squared := distance_squared - 2.0 * radius * aside * side
			var turn := fposmod(2.0 * atan2(aside * side, ahead + sqrt(maxf(straight_squared, 0.0))), TAU)
			# Half of the leg stays straight, for the turn at its other end, and the way never loops.
			if straight_squared < distance_squared / 4.0 or turn > 4.0:
				continue
			var way := _around_circle(from, direction, radius, turn * side)
			if room == null or _fits(Point.polyline(way + [target]), leg, target.is_stop, room):
				return way
		radius *= SHRINK
	return []


static func _fits(way: PackedFloat64Array, leg: PackedFloat64Array, ends_at_stop: bool, room: Room) -> bool:
	# A stop at the far end needs its half of the room to turn in.
	if ends_at_stop and not room.widened(STOP_ROOM / 2.0).allows(way, leg):
		return false
	return room.allows(way, leg) and room.affords(way, leg)


# The start, and the corners of equal tangents around the arc that leaves it along a direction.
static func _around_circle(from: Point, direction: Point, radius: float, turn: float) -> Array[Point]:
	var count := ceilf(absf(turn) / WIDEST_TURN)
	var arm := radius * tan(absf(turn) / count / 2.0)
	var way: Array[Point] = [from]
	var touching := from
	for i in int(count):
		way.append(touching.plus(direction, arm))
		direction = Point.from_angle(turn / count).rotate(direction)
		touching = way[-1].plus(direction, arm)
	return way
