extends "run_job.gd"
## Saves a frame of an exported look on picture.png, with the engine's name over it, for the README.


func _ready() -> void:
	var viewport := _add_picture_viewport()
	viewport.add_child(load("res://look/look.tscn").instantiate())

	var label := Label.new()
	label.text = "Exported to Godot {major}.{minor}".format(Engine.get_version_info())
	label.position = Vector2(48, 40)
	label.add_theme_font_size_override("font_size", 36)
	label.add_theme_constant_override("outline_size", 10)
	viewport.add_child(label)
	for frame in 3:
		await RenderingServer.frame_post_draw
	viewport.get_texture().get_image().save_png("res://capture.png")
	get_tree().quit()
