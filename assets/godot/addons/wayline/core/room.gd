@tool
extends RefCounted
## The walls, how far from them a line stays, and what it may cost. A polyline has x and y of each point in turn.

const Field := preload("field.gd")
const Room := preload("room.gd")
const Walls := preload("walls.gd")

## Kept beyond the clearance, so that rounding in another program cannot find the line too near.
const SPARE := 1e-7
## A piece may cost more by the slack of this much more length, in tiles, so that a short enough one always passes.
const FREE_LENGTH := 0.25

var walls: Walls
## The distance that it must keep, and the one that it prefers.
var clearance: float
var margin: float
## The costs that it answers to, or null.
var costs: Field
## The share by which a part may cost more than what it replaces.
var slack: float
## Whether that is for each tile, so that a part may be any amount longer.
var may_lengthen: bool


## Whether the margin asks for anything that the clearance does not.
func has_margin() -> bool:
	return margin > clearance


## A copy, with [param more] clearance.
func widened(more: float) -> Room:
	var wider := Room.new()
	wider.walls = walls
	wider.clearance = clearance + more
	wider.margin = margin
	wider.costs = costs
	wider.slack = slack
	wider.may_lengthen = may_lengthen
	return wider


## Whether [param line] keeps the clearance. A line from mid-walk may start inside it, so where [param replaced] does
## not keep it, most of that one's distance will do.
func allows(line: PackedFloat64Array, replaced: PackedFloat64Array) -> bool:
	var needed := clearance + SPARE
	var found := walls.line_clearance(line, needed)
	if found >= needed:
		return true
	var before := walls.line_clearance(replaced, needed)
	return before < needed and found >= before * 0.9


## Whether [param line] is cheap enough to stand for [param replaced], with this share of the slack.
func affords(line: PackedFloat64Array, replaced: PackedFloat64Array, share_of_slack := 1.0) -> bool:
	var old_length := 0.0 if costs == null else _length(replaced)
	if old_length == 0.0:
		return true
	var paid_length := maxf(old_length, _length(line)) if may_lengthen else old_length
	var mean_cost := costs.along_line(replaced) / old_length
	return costs.along_line(line) <= mean_cost * (paid_length + slack * share_of_slack * (paid_length + FREE_LENGTH))


static func _length(line: PackedFloat64Array) -> float:
	var length := 0.0
	for i in range(2, line.size(), 2):
		var dx := line[i] - line[i - 2]
		var dy := line[i + 1] - line[i - 1]
		length += sqrt(dx * dx + dy * dy)
	return length
