# Draws scenes as Godot does. Each argument is `SCENE,X,Y,WIDTH,HEIGHT`, and gives `SCENE.png`.
extends SceneTree


func _initialize() -> void:
	# The sample projects lack their scripts.
	ResourceLoader.set_abort_on_missing_resources(false)
	RenderingServer.set_default_clear_color(Color.BLACK)
	for argument in OS.get_cmdline_user_args():
		var parts := argument.split(",")
		var viewport := SubViewport.new()
		viewport.size = Vector2i(int(parts[3]), int(parts[4]))
		viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		viewport.canvas_item_default_texture_filter = Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
		var scene: Node = load("res://" + parts[0]).instantiate()
		for node in scene.find_children("*"):
			if node is Camera2D:
				node.enabled = false
			elif node.name in [&"Player", &"Character"] or node is Control:
				node.hide()
		viewport.add_child(scene)
		root.add_child(viewport)
		await process_frame
		viewport.canvas_transform = Transform2D(0.0, -Vector2(int(parts[1]), int(parts[2])))
		await process_frame
		await RenderingServer.frame_post_draw
		viewport.get_texture().get_image().save_png("res://" + parts[0] + ".png")
		viewport.queue_free()
	await process_frame
	quit()
