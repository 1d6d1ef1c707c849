#version 330 core

// The unit square, placed at the bottom left of the view on whole pixels.
in vec3 vertexPosition;

uniform vec2 viewSize;
uniform vec2 hudSize;

out vec2 imagePoint;

void main()
{
    imagePoint = vec2(vertexPosition.x, 1.0 - vertexPosition.y);
    gl_Position = vec4(vertexPosition.xy * hudSize / viewSize * 2.0 - 1.0, 0.0, 1.0);
}
