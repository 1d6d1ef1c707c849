#version 330 core

// The unit square, placed on whole pixels at the bottom left of the view, or at its top right.
in vec3 vertexPosition;

uniform vec2 viewSize;
uniform vec2 hudSize;
uniform vec2 statisticsSize;

out vec2 imagePoint;

void main()
{
    imagePoint = vec2(vertexPosition.x, 1.0 - vertexPosition.y);
#ifdef STATISTICS
    gl_Position = vec4((vertexPosition.xy - 1.0) * statisticsSize / viewSize * 2.0 + 1.0, 0.0, 1.0);
#else
    gl_Position = vec4(vertexPosition.xy * hudSize / viewSize * 2.0 - 1.0, 0.0, 1.0);
#endif
}
