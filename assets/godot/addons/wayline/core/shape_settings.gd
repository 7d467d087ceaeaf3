@tool
extends RefCounted
## The scene keys that shape a line, each under its own name. Lengths are in tiles.

const ShapeSettings := preload("shape_settings.gd")

var ground := "slopes"
var waypoints := "taut"
var climb := 0.5
var shape := "spline"
var alpha := 0.5
var radius := 1.5
var margin := 0.0
var smooth := 16
var height := 0.2
var drape := true
var clearance := 0.25
var avoid_walls := true

## Half of the ribbon's greatest width: how far to each side draping keeps it above the ground.
var half_width := 0.2
## The length of its arrowhead, or zero, and half of that one's width.
var head_length := 0.0
var head_half_width := 0.0


## A copy, with each value in the range that Wayline allows.
func within_ranges() -> ShapeSettings:
	var copy := ShapeSettings.new()
	for key: String in ["ground", "waypoints", "climb", "shape", "height", "drape", "avoid_walls", "head_length"]:
		copy.set(key, get(key))
	copy.alpha = clampf(alpha, 0.0, 1.0)
	copy.radius = clampf(radius, 0.1, 32.0)
	copy.margin = clampf(margin, 0.0, 4.0)
	copy.smooth = clampi(smooth, 2, 64)
	copy.clearance = clampf(clearance, 0.0, 4.0)
	copy.half_width = clampf(half_width, 0.0, 8.0)
	copy.head_half_width = clampf(head_half_width, 0.0, 8.0)
	return copy
