@tool
extends RefCounted
## A point or a direction in the plane, in doubles: a Vector2 has too few digits to give Wayline's line. Its sums are
## done in Wayline's order, so that they round alike.

const Point := preload("point.gd")

## Points nearer to each other than this are one.
const SAME_POINT := 1e-9
## A divisor in place of zero.
const TINY := 1e-300

var x: float
var y: float
var height: float
## Whether the line must pass through it.
var is_stop: bool


func _init(at_x := 0.0, at_y := 0.0, at_height := 0.0, stops := false) -> void:
	x = at_x
	y = at_y
	height = at_height
	is_stop = stops


static func from_angle(angle: float) -> Point:
	return Point.new(cos(angle), sin(angle))


## 1 or -1. Zero has a sign too.
static func sign_of(value: float) -> float:
	return -1.0 if value < 0.0 or value == 0.0 and 1.0 / value < 0.0 else 1.0


## The angle by which a line turns here, positive from +x towards +y.
func turn_between(before: Point, after: Point) -> float:
	var in_x := x - before.x
	var in_y := y - before.y
	var out_x := after.x - x
	var out_y := after.y - y
	return atan2(in_x * out_y - in_y * out_x, in_x * out_x + in_y * out_y)


func minus(other: Point) -> Point:
	return Point.new(x - other.x, y - other.y, height - other.height)


## This point, moved by [param scale] times [param way].
func plus(way: Point, scale := 1.0) -> Point:
	return Point.new(x + way.x * scale, y + way.y * scale)


func times(scale: float) -> Point:
	return Point.new(x * scale, y * scale)


## The same direction with a length of 1, or zero if it has none.
func unit() -> Point:
	var size := sqrt(x * x + y * y)
	return times(0.0 if size == 0.0 else 1.0 / size)


## A quarter turn on, from +x towards +y.
func perp() -> Point:
	return Point.new(-y, x)


## [param other], turned by the angle of this direction.
func rotate(other: Point) -> Point:
	return Point.new(x * other.x - y * other.y, y * other.x + x * other.y)


func dot(other: Point) -> float:
	return x * other.x + y * other.y


func cross(other: Point) -> float:
	return x * other.y - y * other.x


func distance_squared(other: Point) -> float:
	var dx := x - other.x
	var dy := y - other.y
	return dx * dx + dy * dy


func distance(other: Point) -> float:
	var dx := x - other.x
	var dy := y - other.y
	return sqrt(dx * dx + dy * dy)


func is_at(other: Point) -> bool:
	return x == other.x and y == other.y


func is_same(other: Point) -> bool:
	return distance_squared(other) < SAME_POINT * SAME_POINT


## How far along a-b, from 0 to 1, the point nearest to this one is.
func nearest_fraction(a: Point, b: Point) -> float:
	var dx := b.x - a.x
	var dy := b.y - a.y
	return clampf(((x - a.x) * dx + (y - a.y) * dy) / maxf(dx * dx + dy * dy, TINY), 0.0, 1.0)


func distance_to_segment(a: Point, b: Point) -> float:
	var fraction := nearest_fraction(a, b)
	var dx := x - (a.x + (b.x - a.x) * fraction)
	var dy := y - (a.y + (b.y - a.y) * fraction)
	return sqrt(dx * dx + dy * dy)


## A polyline of [param points]: x and y of each in turn.
static func polyline(points: Array) -> PackedFloat64Array:
	var line := PackedFloat64Array()
	for point: Point in points:
		line.append(point.x)
		line.append(point.y)
	return line
