"""What an AND/OR search keeps."""
