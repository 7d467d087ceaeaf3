@tool
class_name GuideLineSettings
extends Resource
## The shape and the look of a guide line, as Wayline exports them.
##
## Each property is the scene key of the same name, and lengths are in tiles. Every line that uses this resource
## follows a change to it. After changing a list of keys in place, call [method Resource.emit_changed].

@export_group("Shape")
## A spline, straight runs joined by arcs, or the curve that bends least.
@export_enum("spline", "rounded", "flowing") var shape := "spline":
	set(value): shape = value; emit_changed()
## The cells that the curve passes through.
@export_enum("taut", "turns", "cells") var waypoints := "taut":
	set(value): waypoints = value; emit_changed()
## How a spline spaces its knots: 0 is uniform, 0.5 centripetal and 1 chordal.
@export_range(0, 1, 0.01) var alpha := 0.5:
	set(value): alpha = value; emit_changed()
## The radius of a rounded turn, where there is room.
@export_range(0.1, 32, 0.01) var radius := 1.5:
	set(value): radius = value; emit_changed()
## The distance from walls that the line prefers.
@export_range(0, 4, 0.01) var margin := 0.0:
	set(value): margin = value; emit_changed()
## The least distance from the line's centre to a wall.
@export_range(0, 4, 0.01) var clearance := 0.25:
	set(value): clearance = value; emit_changed()
## Whether the line is made to keep the clearance.
@export var avoid_walls := true:
	set(value): avoid_walls = value; emit_changed()
## Points on each piece of the curve, both ends counted.
@export_range(2, 64) var smooth := 16:
	set(value): smooth = value; emit_changed()
## How far the line floats above the ground.
@export_range(0, 10, 0.01) var height := 0.2:
	set(value): height = value; emit_changed()
## Whether it follows the ground between its waypoints.
@export var drape := true:
	set(value): drape = value; emit_changed()
## How the heights of neighbouring cells join.
@export_enum("slopes", "steps") var ground := "slopes":
	set(value): ground = value; emit_changed()
## The greatest difference in height between two cells that a step joins.
@export_range(0, 4, 0.01, "or_greater") var climb := 0.5:
	set(value): climb = value; emit_changed()

@export_group("Look")
## It multiplies [member width_curve].
@export_range(0, 16, 0.01) var width := 0.4:
	set(value): width = value; emit_changed()
## Keys [code][at, factor][/code] or [code][at, factor, in slope, out slope][/code], in order along the line.
## [code]at[/code] is a fraction, or tiles: "start+1", "agent+15" or "goal-2".
@export var width_curve: Array = [[0.0, 1.0]]:
	set(value): width_curve = value; emit_changed()
## Keys [code][at, colour][/code], likewise.
@export var colors: Array = [[0.0, Color.WHITE]]:
	set(value): colors = value; emit_changed()
## Keys [code][at, opacity][/code], likewise.
@export var opacity: Array = [[0.0, 1.0]]:
	set(value): opacity = value; emit_changed()
## Between keys: mix the sRGB numbers, take the next key, or mix in Oklab.
@export_enum("blend", "fixed", "perceptual") var gradient_mode := "blend":
	set(value): gradient_mode = value; emit_changed()
## Fit the keys to what is left of the line. Otherwise they stay put.
@export var refit := false:
	set(value): refit = value; emit_changed()
## Show only this far ahead. 0 shows all of the line.
@export_range(0, 100, 0.1, "or_greater") var reach := 0.0:
	set(value): reach = value; emit_changed()
## With clean joins, or as a plain strip of triangles.
@export_enum("clean", "strip") var draw := "clean":
	set(value): draw = value; emit_changed()
## How a clean line ends.
@export_enum("round", "butt", "arrow") var caps := "round":
	set(value): caps = value; emit_changed()
## In 3D, face the camera or lie flat.
@export_enum("camera", "ground") var align := "camera":
	set(value): align = value; emit_changed()
## Cover what is behind, or add light to it.
@export_enum("normal", "additive") var blend := "normal":
	set(value): blend = value; emit_changed()
## The shapes that the line is made of.
@export_enum("solid", "dashes", "dots", "chevrons") var pattern := "solid":
	set(value): pattern = value; emit_changed()
## The length of one repeat of the pattern or of a tiled texture.
@export_range(0.01, 100, 0.01) var period := 1.0:
	set(value): period = value; emit_changed()
## How fast that scrolls towards the goal, in tiles a second.
@export_range(-20, 20, 0.01) var flow := 0.0:
	set(value): flow = value; emit_changed()
## The strength of the light around the line.
@export_range(0, 1, 0.01) var glow := 0.35:
	set(value): glow = value; emit_changed()
## The floor that the glow must suit.
@export_enum("dark", "light") var theme := "dark":
	set(value): theme = value; emit_changed()
## In 3D, how much of the line shows where something hides it.
@export_range(0, 1, 0.01) var show_hidden := 0.0:
	set(value): show_hidden = value; emit_changed()
## The width of a border inside the edge.
@export_range(0, 1, 0.01) var outline := 0.0:
	set(value): outline = value; emit_changed()
## The colour of that border.
@export_color_no_alpha var outline_color := Color.WHITE:
	set(value): outline_color = value; emit_changed()
## It multiplies the colours, with x towards the goal.
@export var texture: Texture2D:
	set(value): texture = value; emit_changed()
## Once over the line, once a period, an equal part for each segment, or once on each.
@export_enum("stretch", "tile", "spread", "segment") var texture_mode := "stretch":
	set(value): texture_mode = value; emit_changed()

@export_group("Level")
## Takes a cell's x, a height in tiles and the cell's y to the node's own space. In 2D the height is left out.
@export var placement := Transform3D.IDENTITY:
	set(value): placement = value; emit_changed()
## The value of [member width_curve] under the arrowhead, for draping.
@export_storage var head_factor := 1.0:
	set(value): head_factor = value; emit_changed()
## The line that was tuned, as x, height and y in tiles. The editor shows it.
@export_storage var tuned_line := PackedVector3Array():
	set(value): tuned_line = value; emit_changed()
