SKY = $84
