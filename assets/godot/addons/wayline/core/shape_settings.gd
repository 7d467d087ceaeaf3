@tool
extends RefCounted
## The scene keys that shape a line, each under its own name. Lengths are in tiles.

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
