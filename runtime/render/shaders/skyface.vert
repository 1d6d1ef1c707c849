#version 330 core

in vec3 vertexPosition;

uniform mat4 modelMatrix;
uniform mat4 viewProjectionMatrix;
uniform vec3 eyePosition;

out vec3 direction;

void main()
{
    vec4 position = modelMatrix * vec4(vertexPosition, 1.0);
    direction = position.xyz - eyePosition;
    gl_Position = viewProjectionMatrix * position;
}
