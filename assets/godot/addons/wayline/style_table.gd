@tool
extends RefCounted
## Lays out the look's settings as the shader reads them. The shader places the keys, so eating never comes here.

enum Anchor { FRACTION, START, AGENT, GOAL }

const MAX_KEYS := 32
const ROWS := 7
const ANCHOR_NAMES := {"start": Anchor.START, "agent": Anchor.AGENT, "goal": Anchor.GOAL}
## The places at which each piece of the width curve is searched for its peak.
const PEAK_STEPS := 32


static func make(settings: GuideLineSettings) -> Image:
	var table := Image.create_empty(MAX_KEYS, ROWS, false, Image.FORMAT_RGBAF)
	var colors := _put_keys(table, 0, settings.colors, _color_value)
	var opacities := _put_keys(table, 2, settings.opacity, _number_value)
	var widths := _put_keys(table, 4, settings.width_curve, _number_value)
	var others: Array[Color] = [
		Color(settings.width, maxf(settings.period, 0.01), settings.reach, settings.glow),
		Color(settings.outline_color, settings.outline),
		Color(
			["solid", "dashes", "dots", "chevrons"].find(settings.pattern),
			["round", "butt", "arrow"].find(settings.caps),
			["blend", "fixed", "perceptual"].find(settings.gradient_mode),
			["stretch", "tile", "spread", "segment"].find(settings.texture_mode),
		),
		Color(
			float(settings.align == "ground"),
			float(settings.draw == "strip"),
			float(settings.blend == "additive"),
			float(settings.refit),
		),
		Color(colors, opacities, widths, float(settings.texture != null)),
		Color(greatest_width(settings), settings.show_hidden, float(settings.theme == "light"), settings.height),
	]
	for column: int in others.size():
		table.set_pixel(column, ROWS - 1, others[column])
	return table


## A width in tiles that the line never exceeds.
static func greatest_width(settings: GuideLineSettings) -> float:
	var keys := _usable(settings.width_curve)
	var peak := 0.0
	for i: int in keys.size():
		var after := _number_value(keys[i])
		peak = maxf(peak, after.r)
		if i == 0:
			continue
		var before := _number_value(keys[i - 1])
		var from := _place_of(keys[i - 1])
		var to := _place_of(keys[i])
		var run := to.y - from.y if maxf(from.x, to.x) == Anchor.FRACTION else 1.0
		var leaving := lerpf(after.r - before.r, before.b * run, before.a)
		var arriving := lerpf(after.r - before.r, after.g * run, after.a)
		for step: int in range(1, PEAK_STEPS):
			var t := float(step) / PEAK_STEPS
			peak = maxf(peak, 1.01 * bezier_interpolate(before.r, before.r + leaving / 3.0, after.r - arriving / 3.0, after.r, t))
	return settings.width * peak


# Writes the keys' places in `row` and their values below it, and counts them.
static func _put_keys(table: Image, row: int, listed: Array, value_of: Callable) -> int:
	var keys := _usable(listed)
	var from_start := -1.0
	var from_goal := -1.0
	for key: Array in keys:
		var place := _place_of(key)
		var tiles := 0.0 if place.x == Anchor.FRACTION else place.y
		if place.x == Anchor.START or place == Vector2(Anchor.FRACTION, 0.0):
			from_start = maxf(from_start, tiles)
		elif place.x == Anchor.GOAL or place == Vector2(Anchor.FRACTION, 1.0):
			from_goal = maxf(from_goal, tiles)
	var needed := from_start + from_goal if minf(from_start, from_goal) >= 0.0 else 0.0
	for i: int in keys.size():
		var place := _place_of(keys[i])
		table.set_pixel(i, row, Color(place.x, place.y, needed, maxf(from_goal, 0.0)))
		table.set_pixel(i, row + 1, value_of.call(keys[i]))
	return keys.size()


# A key that is half typed in the inspector is left out.
static func _usable(listed: Array) -> Array:
	var keys := listed.filter(func(key: Variant) -> bool: return key is Array and key.size() >= 2 and not key.has(null))
	return [[0.0, 1.0]] if keys.is_empty() else keys.slice(0, MAX_KEYS)


# The anchor and the amount.
static func _place_of(key: Array) -> Vector2:
	if key[0] is not String:
		return Vector2(Anchor.FRACTION, key[0])
	var text: String = key[0]
	for anchor_name: String in ANCHOR_NAMES:
		if text.begins_with(anchor_name):
			return Vector2(ANCHOR_NAMES[anchor_name], absf(text.trim_prefix(anchor_name).to_float()))
	return Vector2(Anchor.FRACTION, text.to_float())


static func _color_value(key: Array) -> Color:
	return Color(key[1]) if key[1] is Color or key[1] is String else Color.WHITE


static func _number_value(key: Array) -> Color:
	return Color(key[1], key[2], key[3], 1.0) if key.size() >= 4 else Color(key[1], 0.0, 0.0, 0.0)
