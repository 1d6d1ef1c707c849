#version 330 core

// Core OpenGL draws lines one pixel wide, so wider ones are made into quads.
layout(lines) in;
layout(triangle_strip, max_vertices = 4) out;

in Line {
    vec4 color;
    float width;
} ends[];

uniform vec2 viewSize;

out Line {
    vec4 color;
    float width;
} line;

void main()
{
    vec4 from = gl_in[0].gl_Position;
    vec4 to = gl_in[1].gl_Position;
    float fromAhead = from.z + from.w;
    float toAhead = to.z + to.w;
    if (fromAhead < 0.0 && toAhead < 0.0) {
        return;
    }
    if (fromAhead < 0.0) {
        from = mix(from, to, fromAhead / (fromAhead - toAhead));
    } else if (toAhead < 0.0) {
        to = mix(to, from, toAhead / (toAhead - fromAhead));
    }
    vec2 along = normalize((to.xy / to.w - from.xy / from.w) * viewSize + vec2(1e-6, 0.0));
    vec2 across = vec2(-along.y, along.x) * ends[0].width / viewSize;
    for (int corner = 0; corner < 4; ++corner) {
        vec4 end = corner < 2 ? from : to;
        gl_Position = end + vec4((corner % 2 == 0 ? across : -across) * end.w, 0.0, 0.0);
        line.color = ends[0].color;
        line.width = ends[0].width;
        EmitVertex();
    }
}
