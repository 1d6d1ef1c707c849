#version 330 core

in float darkness;

out vec4 fragment;

void main()
{
    fragment = vec4(0.0, 0.0, 0.0, darkness);
}
