"""`lwaftr filter bench`: libpcap's interpreter against the ACL on the softswitch, on the same frames."""
