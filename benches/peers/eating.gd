extends SceneTree
## Times eating and shaping on the route that `godot.rs` exports.

const ROUNDS := 7
const FRAMES := 300


func _initialize() -> void:
	var route: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://line.json"))
	var rows := FileAccess.get_file_as_string("res://walls.txt").split("\n", false)
	var cells: Array = route.cells.map(func(cell: Array) -> Vector2i: return Vector2i(cell[0], cell[1]))
	var area := Rect2i(0, 0, rows[0].length(), rows.size())
	var is_wall := func(cell: Vector2i) -> bool: return not area.has_point(cell) or rows[cell.y][cell.x] == "#"
	var line := GuideLine2D.new()
	line.settings = load("res://guide_line.tres")
	root.add_child(line)
	line.set_process(false)
	print("a path of %d cells:" % cells.size())
	for shape: String in ["rounded", "flowing", "spline"]:
		line.settings.shape = shape
		var slices: Array[int] = []
		for round_number: int in ROUNDS:
			var started := Time.get_ticks_usec()
			line.set_path(cells, is_wall)
			while line.is_shaping():
				line._process(0.0)
				slices.append(Time.get_ticks_usec() - started)
				await process_frame
				started = Time.get_ticks_usec()
		print("  %s: %.1f frames, of at most %.2f ms" % [shape, slices.size() / float(ROUNDS), slices.max() / 1000.0])

	var points := line.get_points()
	var length := line.get_length()
	var peer := Line2D.new()
	peer.width = 0.4
	root.add_child(peer)
	var ours := INF
	var theirs := INF
	var overhead := INF
	for round_number: int in ROUNDS:
		overhead = minf(overhead, await _time(func(_share: float) -> void: pass))
		ours = minf(ours, await _time(func(share: float) -> void: line.eat_to(share * length)))
		theirs = minf(theirs, await _time(func(share: float) -> void: peer.points = points.slice(int(share * points.size()))))
	ours -= overhead
	theirs -= overhead
	print("µs a frame, eating %d points: Line2D %.1f, GuideLine2D %.1f" % [points.size(), theirs, ours])
	print("godot: %.1f x Line2D" % (theirs / ours))

	var viewport := SubViewport.new()
	viewport.size = Vector2i(1920, 1080)
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(viewport)
	viewport.canvas_transform = Transform2D.IDENTITY.scaled(Vector2(22, 22))
	var empty := await _frame_milliseconds()
	peer.points = points
	line.eat_to(0.0)
	for node: Node2D in [peer, line]:
		node.reparent(viewport, false)
		print("ms to draw %s at 1080p: %.1f" % ["Line2D" if node == peer else "GuideLine2D", await _frame_milliseconds() - empty])
		node.hide()
	quit()


func _frame_milliseconds() -> float:
	var least := INF
	for round_number: int in ROUNDS:
		var started := Time.get_ticks_usec()
		for frame: int in 10:
			await RenderingServer.frame_post_draw
		least = minf(least, (Time.get_ticks_usec() - started) / 10000.0)
	return least


# The mean time of `eat`, with the redrawing that it defers to the end of the frame.
func _time(eat: Callable) -> float:
	var total := [0]
	for frame: int in FRAMES:
		await process_frame
		var timed := func() -> void:
			var started := Time.get_ticks_usec()
			eat.call(float(frame) / FRAMES)
			(func() -> void: total[0] += Time.get_ticks_usec() - started).call_deferred()
		timed.call_deferred()
	await process_frame
	return float(total[0]) / FRAMES
