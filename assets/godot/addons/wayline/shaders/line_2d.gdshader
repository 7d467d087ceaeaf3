shader_type canvas_item;
render_mode unshaded, blend_premul_alpha;

#include "tables.gdshaderinc"

// Whether the viewport blends in linear light, as it does with HDR 2D.
uniform bool guide_is_linear;

// The rows that take tiles to x and y from -1 to 1 across the viewport.
varying flat vec4 guide_row_x;
varying flat vec4 guide_row_y;

void look_down(inout View view, vec4 row_x, vec4 row_y, vec2 size) {
	look_through(view, row_x, row_y, vec4(0.0, 0.0, 0.0, 1.0), vec4(0.0, -1.0, 0.0, 0.0), size, -1e6);
}

void vertex() {
	vec2 size = 2.0 / abs(vec2(SCREEN_MATRIX[0].x, SCREEN_MATRIX[1].y));
	mat4 pixels_from_local = CANVAS_MATRIX * MODEL_MATRIX;
	mat4 rows = transpose(pixels_from_local * guide_placement);
	vec4 row_x = rows[0] * 2.0 / size.x - vec4(0.0, 0.0, 0.0, 1.0);
	vec4 row_y = rows[1] * 2.0 / size.y - vec4(0.0, 0.0, 0.0, 1.0);
	Ribbon ribbon;
	View view;
	read_style(ribbon, guide_walk, guide_is_linear);
	look_down(view, row_x, row_y, size);
	GuideVertex made = guide_vertex(ribbon, view, VERTEX_ID / 6, corner_of(VERTEX_ID));
	VERTEX = (inverse(pixels_from_local) * vec4((made.in_clip.xy + 1.0) * size / 2.0, 0.0, 1.0)).xy;
	guide_quad = VERTEX_ID / 6;
	guide_color = made.color;
	guide_place = made.place;
	guide_scales = made.scales;
	guide_row_x = row_x;
	guide_row_y = row_y;
}

void fragment() {
	Ribbon ribbon;
	View view;
	read_style(ribbon, guide_walk, guide_is_linear);
	look_down(view, guide_row_x, guide_row_y, 1.0 / SCREEN_PIXEL_SIZE);
	vec2 ndc = (floor(FRAGCOORD.xy) + 0.5) * SCREEN_PIXEL_SIZE * 2.0 - 1.0;
	GuideFragment made = guide_fragment(ribbon, view, guide_quad, ndc, guide_color, guide_place, guide_scales);
	if (!made.is_drawn) {
		discard;
	}
	// COLOR holds the node's modulate.
	COLOR = made.color * vec4(COLOR.rgb, 1.0) * COLOR.a;
}
