#version 330 core

// The unit square, spread over the view at the far plane.
in vec3 vertexPosition;

uniform mat4 projectionMatrix;
uniform mat4 inverseViewMatrix;

out vec3 direction;

void main()
{
    vec2 corner = vertexPosition.xy * 2.0 - 1.0;
    direction = mat3(inverseViewMatrix) * vec3(corner.x / projectionMatrix[0][0], corner.y / projectionMatrix[1][1], -1.0);
    gl_Position = vec4(corner, 1.0, 1.0);
}
