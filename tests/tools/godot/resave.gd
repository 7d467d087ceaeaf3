extends SceneTree
## Saves each folder's settings again, as the editor does. In the folder `edited` it changes one first.


func _initialize() -> void:
	for folder: String in DirAccess.get_directories_at("res://exports"):
		var path := "res://exports/%s/guide_line.tres" % folder
		var settings: GuideLineSettings = load(path)
		if folder == "edited":
			settings.width += 0.001
		ResourceSaver.save(settings, path)
		ResourceSaver.set_uid(path, ResourceUID.create_id())
	quit()
